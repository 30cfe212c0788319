"""A project's languages, engines and measure, and the settings that its sentences are checked with."""

from collections.abc import Mapping

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from detection.measures.names import DEFAULT_MEASURE
from detection.measures.registry import MEASURES
from revision.accounts.models import User
from revision.checks import intake, staleness
from revision.checks.setup import Setup
from revision.engines import catalog
from revision.engines.models import Scope
from revision.memories import searches
from revision.projects.models import Membership, Project, Right, Role
from revision.projects.sentences import ranks
from translation.errors import UserError


@transaction.atomic
def create(
    owner: User,
    *,
    name: str,
    source: str,
    engines: Mapping[str, str],
    measure: str = DEFAULT_MEASURE,
    threshold: float = settings.ORIKAESHI_THRESHOLD,
    keeps_text_here: bool = False,
    match_threshold: int = searches.THRESHOLD,
    shares_phrases: bool = False,
) -> Membership:
    project = Project.objects.create(
        source=source,
        threshold=threshold,
        match_threshold=match_threshold,
        shares_phrases=shares_phrases,
        scope=Scope.objects.create(),
    )
    member = project.members.create(user=owner, role=Role.OWNER)
    change(member, name=name, engines=engines, measure=measure, threshold=threshold, keeps_text_here=keeps_text_here)
    return member


def change(
    member: Membership,
    *,
    name: str | None = None,
    engines: Mapping[str, str] | None = None,
    measure: str | None = None,
    threshold: float | None = None,
    keeps_text_here: bool | None = None,
    match_threshold: int | None = None,
    shares_phrases: bool | None = None,
) -> None:
    """Change a project's settings. `engines` names one for each target language. What is left out stays as it is."""
    member.require(Right.MANAGE)
    project = member.project
    earlier = project.engine_names
    engines = earlier if engines is None else engines
    threshold = project.threshold if threshold is None else threshold
    keeps_text_here = project.scope.keeps_text_here if keeps_text_here is None else keeps_text_here
    intake.require_threshold(threshold)
    _require_engines(project.source, engines, keeps_text_here)
    if MEASURES[measure or project.measure].asks_chat:
        _require_allowed(catalog.require_judging_chat(), keeps_text_here)

    project.name, project.measure, project.threshold = name or project.name, measure or project.measure, threshold
    project.scope.keeps_text_here = keeps_text_here
    project.match_threshold = project.match_threshold if match_threshold is None else match_threshold
    project.shares_phrases = project.shares_phrases if shares_phrases is None else shares_phrases
    with transaction.atomic():
        project.save(update_fields=["name", "measure", "threshold", "match_threshold", "shares_phrases"])
        project.scope.save()
        project.targets.exclude(language__in=engines).delete()
        for language, engine in engines.items():
            project.targets.update_or_create(language=language, defaults={"engine": engine})
    vars(project).pop("languages", None)
    if earlier.keys() != engines.keys():
        ranks.rerank_all(project)


def require_language(project: Project, language: str) -> None:
    if language not in project.languages:
        raise UserError(_("“%(language)s” is not a target language of this project.") % {"language": language})


def setups(project: Project) -> dict[str, Setup]:
    """Return the name of each target language's engine."""
    terms = list(project.terms.values_list("text", "translations"))
    return {
        target.language: Setup(
            project.source,
            target.language,
            target.engine,
            project.measure,
            project.threshold,
            {text: translations.get(target.language, "") for text, translations in terms},
        )
        for target in project.targets.all()
    }


def digests(setups: Mapping[str, Setup]) -> dict[str, str]:
    """Return a digest of each language's current signature. A result that was stored with another is stale."""
    return {language: staleness.current_digest(setup) for language, setup in setups.items()}


def current_digests(project: Project) -> dict[str, str]:
    return digests(setups(project))


def engines_of(project: Project) -> dict[str, catalog.EngineChoice]:
    """Return each target language's engine, less any that an administrator has removed."""
    engines = catalog.all_engines()
    return {language: engines[name] for language, name in project.engine_names.items() if name in engines}


def chat_of(project: Project) -> catalog.EngineChoice | None:
    """Return the chat model that is the project's measure, if one is."""
    return catalog.judging_chat() if MEASURES[project.measure].asks_chat else None


def recipients(project: Project) -> list[catalog.EngineChoice]:
    """Return every engine and chat model that an analysis gives the project's text to."""
    return [*engines_of(project).values(), *filter(None, [chat_of(project)])]


def _require_engines(source: str, engines: Mapping[str, str], keeps_text_here: bool) -> None:
    if not engines or not all([source, *engines, *engines.values()]):
        raise UserError(_("Choose an engine for at least one target language."))
    for language, name in engines.items():
        engine = catalog.find(name)
        engine.require_route(source, language)
        _require_allowed(engine, keeps_text_here)


def _require_allowed(engine: catalog.EngineChoice, keeps_text_here: bool) -> None:
    if keeps_text_here and engine.destinations:
        raise UserError(
            _("%(engine)s sends text to another server. Choose another engine, or allow that.")
            % {"engine": engine.label}
        )
