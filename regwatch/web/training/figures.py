"""Two models' scores, laid out for the comparison page."""

from dataclasses import dataclass
from typing import Any

from classifier import LABELS
from regwatch.training.comparison import Trial

ALERT_COUNTS = {
    "alerts": "Reports that alert (any change of substance does, whatever its label)",
    "duty_alerts": "Of those, reports with a change to a duty",
    "duty_changes": "Changes put forward as duties",
    "narrowed": "Alerts to readers who chose duties only",
}
SIZE = 200  # of the reliability diagram's plot, in the units of its viewBox


@dataclass(frozen=True)
class Figures:
    trial: Trial

    @property
    def models(self) -> dict[str, dict[str, Any]]:
        return {"Active": self.trial.active, "Candidate": self.trial.candidate}

    @property
    def classes(self) -> list[tuple[str, dict[str, float], dict[str, float], float]]:
        """For each label that occurs: its scores before and after, and the change in F1."""
        before, after = (scores["classes"] for scores in self.models.values())
        return [
            (label, before[label], after[label], after[label]["f1"] - before[label]["f1"])
            for label in LABELS
            if before[label]["count"]
        ]

    @property
    def confusions(self) -> dict[str, dict[str, list[int]]]:
        return {
            name: dict(zip(LABELS, scores["confusion"], strict=True))
            for name, scores in self.models.items()
        }

    @property
    def curves(self) -> dict[str, list[dict[str, Any]]]:
        """Each bin of the reliability diagram, with a dot whose area grows with its count."""
        return {
            name: [
                point
                | {
                    "x": round(SIZE * point["confidence"]),
                    "y": round(SIZE * (1 - point["accuracy"])),
                    "r": round(2 + 5 * (point["count"] / scores["count"]) ** 0.5),
                }
                for point in scores["reliability"]
            ]
            for name, scores in self.models.items()
        }


def alert_rows(counts: dict[str, dict[str, int]]) -> list[tuple[str, int, int, str]]:
    rows = []
    for name, title in ALERT_COUNTS.items():
        before, after = counts["active"].get(name, 0), counts["candidate"].get(name, 0)
        change = f"{abs(after - before):,} {'more' if after > before else 'fewer'}"
        rows.append((title, before, after, change if after != before else "the same"))
    return rows
