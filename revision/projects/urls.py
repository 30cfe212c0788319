from django.urls import include, path

from revision.projects.pages import (
    documents,
    exports,
    glossary,
    memories,
    projects,
    public,
    queue,
    readers,
    renewal,
    sentences,
    settings,
    versions,
)

project = [
    path("", documents.index, name="project"),
    path("queue/", queue.show, name="queue"),
    path("queue/act/", queue.act, name="queue-act"),
    path("stale/", renewal.show, name="stale-documents"),
    path("stale/renew/", renewal.renew, name="renew-documents"),
    path("settings/", settings.edit, name="project-settings"),
    path("glossary/", glossary.index, name="glossary"),
    path("glossary/import/", glossary.import_file, name="import-terms"),
    path("glossary/export/", glossary.export, name="export-terms"),
    path("glossary/underlined/", glossary.add_underlined, name="add-underlined-term"),
    path("glossary/<int:term_id>/", glossary.edit, name="edit-term"),
    path("glossary/<int:term_id>/remove/", glossary.remove, name="remove-term"),
    path("memories/", memories.index, name="project-memories"),
    path("memories/attach/", memories.attach, name="attach-memory"),
    path("memories/new/", memories.attach_new, name="attach-new-memory"),
    path("memories/<int:memory_id>/apply/", memories.apply, name="apply-memory"),
    path("memories/<int:memory_id>/detach/", memories.detach, name="detach-memory"),
    path("members/", settings.people, name="members"),
    path("members/<int:member_id>/role/", settings.change_role, name="change-role"),
    path("members/<int:member_id>/remove/", settings.remove_member, name="remove-member"),
    path("invitations/<int:invitation_id>/revoke/", settings.revoke, name="revoke-invitation"),
    path("save/<uuid:check_id>/", projects.save_check, name="save-check"),
    path("delete/", projects.delete, name="delete-project"),
    path("restore/", projects.restore, name="restore-project"),
]
document = [
    path("", documents.show, name="document"),
    path("accept/", documents.accept, name="accept-document"),
    path("analyse/", documents.analyse, name="analyse-document"),
    path("cancel/", documents.cancel, name="cancel-document"),
    path("export/", exports.export, name="export-document"),
    path("delete/", documents.delete, name="delete-document"),
    path("restore/", documents.restore, name="restore-document"),
    path("versions/", versions.index, name="versions"),
    path("versions/<int:number>/restore/", versions.restore, name="restore-version"),
    path("as-version/", versions.propose, name="propose-version"),
    path("link/", public.sharing, name="sharing"),
    path("link/qr/", public.qr_code, name="link-qr"),
    path("link/publish/", public.publish, name="publish-document"),
    path("link/revoke/", public.revoke, name="revoke-link"),
    path("read/", readers.show, name="read"),
]
sentence = [
    path("", sentences.show, name="sentence"),
    path("save/", sentences.save, name="save-sentence"),
    path("try/", sentences.try_wording, name="try-wording"),
    path("carry/", sentences.carry_tags, name="carry-tags"),
    path("matches/", memories.show_matches, name="matches"),
    path("ask/", readers.ask, name="ask"),
    *(path(f"{kind}/", sentences.change, {"kind": kind}, name=f"{kind}-sentence") for kind in sentences.CHANGES),
]
comment = [
    path("resolve/", sentences.resolve_comment, name="resolve-comment"),
    path("retry/", sentences.retry_question, name="retry-question"),
    path("acknowledge/", readers.acknowledge, name="acknowledge"),
]

urlpatterns = [
    path("", projects.index, name="projects"),
    path("to-do/", projects.to_do, name="to-do"),
    path("join/<str:secret>/", projects.join, name="join-project"),
    path("<int:project_id>/", include(project)),
    path("documents/<int:document_id>/", include(document)),
    path("sentences/<int:sentence_id>/", include(sentence)),
    path("comments/<int:comment_id>/", include(comment)),
]
