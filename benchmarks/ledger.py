"""The fault run's accounts: what is owed, read with plain SQL and from the mail that arrived."""

import json
import re
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from itertools import pairwise

import psycopg2

from tests.smtp import text_of


class Ledger:
    def __init__(self, installation, people, texts):
        """`texts` has each act's version names, oldest first. The first is its history."""
        self._installation, self.people, self._texts = installation, people, texts

    def connect(self):
        """Again after the database has crashed."""
        if url := self._installation.environment.get("DATABASE_URL"):
            database = psycopg2.connect(url)
        else:
            database = sqlite3.connect(
                self._installation.folder / "home/regwatch.sqlite3", timeout=30
            )
        self._database = self._installation.enter_context(closing(database))

    def sql(self, statement):
        with self._database:
            cursor = self._database.cursor()
            cursor.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def enrol(self):
        """The first is an admin, who needs no subscription."""
        for n, address in enumerate(self.people):
            self.sql(
                "INSERT INTO accounts_user (password, email, name, role, time_zone, is_active)"
                f" VALUES ('!', '{address}', '', '{'reader' if n else 'admin'}', 'UTC', TRUE)"
            )
        self.sql(
            "INSERT INTO alerts_subscription (user_id, act_id, frequency, provisions, duties_only)"
            " SELECT u.id, a.id, 'at-once', '[]', FALSE FROM accounts_user u, acts_act a"
            " WHERE u.role = 'reader'"
        )

    def running(self):
        """The jobs with real work in hand."""
        return self.sql(
            "SELECT task, lease FROM jobs_job"
            " WHERE state = 'running' AND task IN ('fetch', 'report', 'send')"
        )

    def count(self, rows):
        return self.sql(f"SELECT count(*) FROM {rows}")[0][0]

    def reported(self):
        return self.count("reports_report WHERE state = 'ready'")

    def progress(self):
        """It changes for as long as a backlog is being worked through."""
        done = ("acts_snapshot", "reports_report", "alerts_email WHERE state = 'sent'")
        return [self.count(rows) for rows in done]

    def problems(self, messages):
        """Every way in which the outcome falls short. None, once all has been caught up."""
        expected = [(act, *pair) for act, names in self._texts.items() for pair in pairwise(names)]
        found = _miscounted("current reports of", expected, self._reports())

        announced = self.sql(
            "SELECT r.id, a.identifier, r.new_name FROM reports_report r"
            " JOIN acts_act a ON a.id = r.act_id WHERE r.event_id IS NOT NULL"
        )
        version_of = {pk: (act, name) for pk, act, name in announced}
        alerts = {
            (message["Message-ID"], message["To"], version_of.get(int(report), ("?", report)))
            for message in messages
            for report in re.findall(r"/reports/(\d+)/", text_of(message))
        }
        owed = [(to, (act, new)) for to in self.people for act, _, new in expected]
        found += _miscounted("emails with", owed, [alert[1:] for alert in alerts])

        # Version n adds the duty about class n, and a report that spans a late version has it too.
        duties = [
            (to, act, n)
            for to in self.people
            for act, names in self._texts.items()
            for n in range(1, len(names))
        ]
        found += _miscounted("alerts to the duty", duties, self._duties_alerted())

        copies = defaultdict(set)
        for message in messages:
            copies[message["Message-ID"]].add((message["To"], text_of(message)))
        found += [f"the copies of {key} differ" for key, each in copies.items() if len(each) > 1]
        unsent = self.sql("SELECT subject FROM alerts_email WHERE state <> 'sent'")
        return found + [f"not sent: {subject}" for (subject,) in unsent]

    def _reports(self):
        return self.sql(
            "SELECT a.identifier, r.old_name, r.new_name FROM reports_report r"
            " JOIN acts_act a ON a.id = r.act_id WHERE r.state = 'ready'"
        )

    def _duties_alerted(self):
        added = self.sql(
            "SELECT c.report_id, c.key, s.text FROM reports_change c"
            " JOIN acts_statement s ON s.id = c.new_id WHERE c.kind = 'added'"
        )
        classes = {
            (report, key): int(match[1])
            for report, key, text in added
            if (match := re.search(r"class (\d+)", text))
        }
        deliveries = self.sql(
            "SELECT u.email, a.identifier, d.report_id, CAST(d.changes AS TEXT)"
            " FROM alerts_delivery d JOIN accounts_user u ON u.id = d.user_id"
            " JOIN reports_report r ON r.id = d.report_id JOIN acts_act a ON a.id = r.act_id"
        )
        return [
            (to, act, classes[report, key])
            for to, act, report, keys in deliveries
            for key in json.loads(keys)
            if (report, key) in classes
        ]


def _miscounted(what, expected, found):
    wanted, got = Counter(expected), Counter(found)
    return [f"{got[key]} {what} {key}" for key in wanted | got if got[key] != wanted[key]]
