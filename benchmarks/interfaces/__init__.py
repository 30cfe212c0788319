"""Each feature by command, API and page, on an input and on one ten times as large.

    python -m benchmarks.interfaces ../shared/data --home ~/.orikaeshi

A command's time includes its start. A page's or the API's is from the request until the result has been fetched.
"""

Timing = tuple[str, str]  # the feature, and what it took
