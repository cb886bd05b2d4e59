"""Tablehost: an offline voice host for party games. Every module is private; the command line is the interface."""

import os

# Both libraries report to their makers unless told not to before they are imported. Child processes inherit this.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
