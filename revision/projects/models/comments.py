from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from revision.jobs.models import Job
from revision.jobs.queues import CHECKS
from revision.projects.models.sentences import Revision, Sentence, person_key


class Comment(models.Model):
    sentence = models.ForeignKey(Sentence, on_delete=models.CASCADE, related_name="comments")
    revision = models.ForeignKey(Revision, on_delete=models.CASCADE, related_name="+")
    start = models.PositiveIntegerField(default=0, help_text="With `end`, the part of that revision; empty for none.")
    end = models.PositiveIntegerField(default=0)
    text = models.TextField(blank=True)
    author = person_key()
    is_resolved = models.BooleanField(default=False, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text

    def predates(self, revision: int) -> bool:
        """Tell whether it is about an earlier wording than this revision of its sentence.

        One that a new version has passed on is about a revision of the sentence that was replaced.
        """
        return self.revision.sentence_id != self.sentence_id or self.revision.number < revision


class Question(Job):
    """The reader's side of a comment. Its job is to find the part of the source, and to translate the note."""

    WORK, QUEUE = "revision.projects.questions.places.place_question", CHECKS

    class Answer(models.TextChoices):
        REVISED = "revised", _("The sentence has been revised.")
        CORRECTED = "corrected", _("The translation has been corrected.")
        CLOSED = "closed", _("The writer has read your note, and kept the sentence.")
        REPLIED = "replied", _("The writer has replied.")
        DROPPED = "dropped", _("A new version of the document no longer has this sentence.")

    comment = models.OneToOneField(Comment, on_delete=models.CASCADE, related_name="question")
    language = models.CharField(max_length=24)
    translation = models.TextField(help_text="As the reader saw it.")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    translated_note = models.TextField(blank=True)
    answer = models.CharField(max_length=10, choices=Answer, blank=True)
    is_seen = models.BooleanField(default=False, help_text="The reader has acknowledged the answer.")

    def __str__(self) -> str:
        return self.words

    @property
    def person(self) -> object:
        return self.comment.author_id

    @property
    def words(self) -> str:
        return self.translation[self.start : self.end]


class Reply(Job):
    """What someone in the team writes back to a reader. Its job is to translate it into the reader's language."""

    WORK, QUEUE = "revision.projects.questions.places.translate_reply", CHECKS

    question = models.ForeignKey(Question, on_delete=models.CASCADE, related_name="replies")
    text = models.TextField()
    translation = models.TextField(blank=True)
    author = person_key(db_index=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text

    @property
    def person(self) -> object:
        return self.author_id
