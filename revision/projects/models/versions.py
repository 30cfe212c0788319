from django.db import models

from revision.projects.models.sentences import Sentence


class Succession(models.Model):
    """A sentence that a new version of its document changed, and the sentence that it took the place of."""

    sentence = models.OneToOneField(Sentence, on_delete=models.CASCADE, related_name="succession")
    earlier = models.ForeignKey(Sentence, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.sentence_id} after {self.earlier_id}"
