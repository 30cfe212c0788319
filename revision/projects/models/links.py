import uuid

from django.db import models
from django.utils import timezone

from revision.projects.models.comments import Comment
from revision.projects.models.documents import Document


class PublicLink(models.Model):
    """A link on which anyone can read a document's translation. Its key is signed, and is not stored."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    document = models.OneToOneField(Document, on_delete=models.CASCADE, related_name="public_link")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Link to {self.document_id}"


class PublicQuestion(models.Model):
    """The mark of a question that came by a public link, and so has no author."""

    comment = models.OneToOneField(Comment, on_delete=models.CASCADE, related_name="public_question")
    document = models.ForeignKey(Document, on_delete=models.CASCADE, related_name="public_questions")
    visitor = models.CharField(max_length=64, help_text="A keyed digest that tells one browser from another.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Public question {self.comment_id}"
