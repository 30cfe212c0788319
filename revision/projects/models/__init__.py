from revision.projects.models.comments import Comment, Question, Reply
from revision.projects.models.documents import Document
from revision.projects.models.memories import Attachment, Discard
from revision.projects.models.projects import Invitation, Membership, Project, Right, Role, Target, Term
from revision.projects.models.sentences import Correction, Reanalysis, Review, Revision, Sentence, Translation, Verdict

__all__ = [
    "Attachment", "Comment", "Correction", "Discard", "Document", "Invitation", "Membership", "Project", "Question",
    "Reanalysis", "Reply", "Review", "Revision", "Right", "Role", "Sentence", "Target", "Term", "Translation",
    "Verdict",
]  # fmt: skip
