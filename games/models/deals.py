"""Deals that are ready for whoever next asks for a winnable one."""

from django.db import models


class StockedDeal(models.Model):
    """Secret until it is given out, which deletes it."""

    grade = models.CharField(max_length=6)
    # Below the stock's size, so that processes which fill it together cannot overfill it.
    slot = models.PositiveIntegerField()
    deal = models.CharField(max_length=21)
    winning_line = models.TextField()
    win_rate = models.FloatField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("grade", "slot"), name="one_deal_a_slot"),)

    def __str__(self) -> str:
        return f"Stocked {self.grade} deal {self.slot}"
