from django.urls import URLPattern, include, path
from rest_framework.routers import SimpleRouter

from revision.studies import stages
from revision.studies.api.guests import ParticipantViewSet, RaterViewSet
from revision.studies.api.studies import StudyViewSet
from revision.studies.pages import designs, guests, launched, participants, raters

app_name = "studies"

api = SimpleRouter(use_regex_path=False)
api.register("studies", StudyViewSet, "api-study")
api.register("studies/<int:study_id>/participants", ParticipantViewSet, "api-participant")
api.register("studies/<int:study_id>/raters", RaterViewSet, "api-rater")

STUDY = "studies/<int:study_id>/"


def _of_role(role: str, prefix: str) -> list[URLPattern]:
    given = {"role": role}
    return [
        path(f"{STUDY}{role}s/", launched.guests, given, name=f"{role}s"),
        path(f"{STUDY}{role}s/invite/", launched.invite, given, name=f"invite-{role}s"),
        path(f"{STUDY}{role}s/<int:guest_id>/erase/", launched.erase, given, name=f"erase-{role}"),
        path(f"{prefix}/open/<token>/", guests.open_link, given, name=f"open-{role}"),
        path(f"{prefix}/<token>/withdraw/", guests.withdraw, given, name=f"withdraw-{role}"),
    ]


urlpatterns = [
    path("studies/", designs.index, name="index"),
    path(STUDY, launched.study, name="study"),
    path(f"{STUDY}design/", designs.design, name="design"),
    path(f"{STUDY}sentences/", launched.sentences, name="sentences"),
    path(f"{STUDY}material/", designs.material, name="material"),
    path(f"{STUDY}launch/", designs.launch, name="launch"),
    path(f"{STUDY}from-project/", designs.from_project, name="from-project"),
    path(f"{STUDY}plan/", designs.plan, name="plan"),
    path(f"{STUDY}preview/", designs.preview, name="preview"),
    path(f"{STUDY}copy/", designs.copy, name="copy"),
    path(f"{STUDY}delete/", designs.delete, name="delete"),
    *(path(f"{STUDY}{name}/", launched.step, {"name": name}, name=name) for name in stages.STEPS if name != "launch"),
    path(f"{STUDY}find/", launched.find, name="find"),
    path(f"{STUDY}participants/<int:guest_id>/drop/", launched.drop, name="drop"),
    path(f"{STUDY}raters/<int:guest_id>/exclude/", launched.exclude, name="exclude-rater"),
    path(f"{STUDY}raters/<int:guest_id>/readmit/", launched.readmit, name="readmit-rater"),
    *_of_role("participant", "take-part"),
    *_of_role("rater", "grade"),
    path("take-part/<token>/", participants.participant, name="participant"),
    path("take-part/<token>/help/", participants.poll, name="poll"),
    path("grade/<token>/", raters.rater, name="rater"),
    path("api/", include(api.urls)),
]
