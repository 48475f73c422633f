"""Long work that some process has taken on."""

from django.db import models


class Claim(models.Model):
    """Renewed after each slice of the work, and removed when it ends."""

    job = models.CharField(primary_key=True, max_length=40)
    renewed_at = models.DateTimeField()
    progress = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Claim on {self.job}"
