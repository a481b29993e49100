"""Doing several things at the same moment, each on its own database connection."""

import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connections


def at_once(*jobs):
    gate = threading.Barrier(len(jobs))

    def run(job):
        try:
            gate.wait()
            return job()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))
