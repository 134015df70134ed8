"""The log, which goes to standard error."""

import logging


def start_logging() -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s %(message)s")
    keep_hands_out_of_logs()


def keep_hands_out_of_logs() -> None:
    # At DEBUG both write out their payloads, secret hands included.
    for library in ("discord", "aiosqlite"):
        logging.getLogger(library).setLevel(logging.WARNING)
