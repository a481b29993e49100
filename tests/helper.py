"""Runs each script that `Server.run` sends, and answers with what it printed and any error."""

import io
import json
import sys
import traceback
from contextlib import redirect_stdout

import django
from django.db import connections

django.setup()
for line in sys.stdin:
    error = ""
    with redirect_stdout(io.StringIO()) as printed:
        try:
            exec(json.loads(line), {})
        except Exception:
            error = traceback.format_exc()
    connections.close_all()
    print(json.dumps([printed.getvalue(), error]), flush=True)
