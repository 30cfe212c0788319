from revision.projects.models.comments import Comment, Question, Reply
from revision.projects.models.documents import Document
from revision.projects.models.links import PublicLink, PublicQuestion
from revision.projects.models.memories import Attachment, Disagreement, Discard
from revision.projects.models.projects import Invitation, Membership, Project, Right, Role, Target, Term
from revision.projects.models.sentences import Correction, Reanalysis, Review, Revision, Sentence, Translation, Verdict
from revision.projects.models.versions import Succession

__all__ = [
    "Attachment", "Comment", "Correction", "Disagreement", "Discard", "Document", "Invitation", "Membership", "Project",
    "PublicLink", "PublicQuestion", "Question", "Reanalysis", "Reply", "Review", "Revision", "Right", "Role",
    "Sentence", "Succession", "Target", "Term", "Translation", "Verdict",
]  # fmt: skip
