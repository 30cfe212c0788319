"""The one lifecycle of all background work.

A job is a row of a model that extends `models.Job` and names the function that does its work. Pages start and stop
jobs through `lifecycle`. A `worker` calls that function once for each of the job's `turns`, until it says that the job
is done. Nothing outside this package writes a job's state.
"""
