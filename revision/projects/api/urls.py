from rest_framework.routers import SimpleRouter

from revision.projects.api import (
    comments,
    documents,
    glossary,
    memories,
    projects,
    public,
    queue,
    renewal,
    sentences,
    versions,
)

WITHIN = "projects/<int:project_id>"

router = SimpleRouter(use_regex_path=False)
router.register("projects", projects.ProjectViewSet, "api-project")
router.register(f"{WITHIN}/members", projects.MemberViewSet, "api-member")
router.register(f"{WITHIN}/invitations", projects.InvitationViewSet, "api-invitation")
router.register(f"{WITHIN}/terms", glossary.TermViewSet, "api-term")
router.register(f"{WITHIN}/memories", memories.AttachmentViewSet, "api-attachment")
router.register(f"{WITHIN}/documents", documents.ProjectDocumentViewSet, "api-project-document")
router.register(f"{WITHIN}/stale-documents", renewal.StaleDocumentViewSet, "api-stale")
router.register(f"{WITHIN}/sentences", queue.QueueViewSet, "api-queue")
router.register("documents", documents.DocumentViewSet, "api-document")
router.register("documents/<int:document_id>/versions", versions.VersionViewSet, "api-version")
router.register("documents/<int:document_id>/changes", versions.DifferenceViewSet, "api-difference")
router.register("documents", public.ReadersViewSet, "api-document-readers")
router.register("sentences", sentences.SentenceViewSet, "api-sentence")
router.register("sentences", versions.ChangedSentenceViewSet, "api-sentence-version")
router.register("comments", comments.CommentViewSet, "api-comment")
router.register("attention", comments.AttentionViewSet, "api-attention")

urlpatterns = router.urls
