"""What a quiet poll costs, through the real jobs, against loopback stand-ins for both publishers.

python -m benchmarks.polling [ACTS]
"""

import os
import sys
import tempfile
import time
from datetime import timedelta

from tests.standins import EurLexStandIn, UkStandIn, invented


def main(count: int) -> None:
    with tempfile.TemporaryDirectory() as home, EurLexStandIn() as eurlex, UkStandIn() as uk:
        os.environ.update(
            REGWATCH_HOME=home,
            DATABASE_URL="",
            REDIS_URL="",
            REGWATCH_EURLEX_URL=eurlex.url,
            REGWATCH_UK_URL=uk.url,
            REGWATCH_EURLEX_DELAY="0",
            REGWATCH_UK_DELAY="0",
        )
        from regwatch.home import open_home

        open_home()
        from regwatch.acts.models import Act
        from regwatch.jobs.poll import POLLS
        from regwatch.jobs.runner import drain
        from regwatch.jobs.watch import check_now, watch
        from regwatch.law.identifiers import Source
        from regwatch.sources.uk import client

        # These polls follow each other at once; in use the publisher's cache expires between them.
        client.CACHED_FOR = timedelta()

        print("| publisher | acts | requests | documents | CPU seconds |\n|---|---|---|---|---|")
        for source, standin, pattern in (
            (Source.EURLEX, eurlex, "32099R{:04}"),
            (Source.UK, uk, "ukpga/2099/{}"),
        ):
            for act in map(pattern.format, range(1, count + 1)):
                for name, text in invented(act, 2).items():
                    standin.publish(act, name, text)
                watch(act)
            acts = Act.objects.filter(source=source)
            # The second check is the first that finds them all in step.
            for _ in range(3):
                standin.requests.clear()
                check_now(acts)
                started = time.thread_time()
                drain(POLLS[source])
                seconds = time.thread_time() - started
            assert not acts.exclude(problem="").exists()
            requests, documents = len(standin.requests), standin.count("document")
            print(f"| {source.label} | {count:,} | {requests} | {documents} | {seconds:.1f} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
