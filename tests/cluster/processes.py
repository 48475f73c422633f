"""Looking at a running server from outside: its processes and its metrics."""

import re

import psutil
from prometheus_client.parser import text_string_to_metric_families

METRICS = {"RANKFILE_METRICS_TOKEN": "the-scrapers-token"}


def workers(server):
    """The processes that have said that they serve, and still do."""
    pids = map(int, re.findall(r"\[(\d+)\] INFO \S+ Serving", server.log))
    return living(psutil.Process(pid) for pid in pids if psutil.pid_exists(pid))


def family(server):
    return psutil.Process(server.process.pid).children(recursive=True)


def living(processes):
    def lives(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(lives, processes))


def metric(server, name, **labels):
    headers = {"Authorization": f"Bearer {METRICS['RANKFILE_METRICS_TOKEN']}"}
    reply = server.visitor().http.get(f"{server.url}/metrics", headers=headers)
    families = text_string_to_metric_families(reply.raise_for_status().text)
    samples = [sample for each in families for sample in each.samples]
    return sum(sample.value for sample in samples if (sample.name, sample.labels) == (name, labels))
