"""Turns each line of JSON text on standard input into Piper's phonemes. Run by phonemes.Phonemiser, with a config."""

import json
import os
import signal
import sys
from pathlib import Path


def main() -> None:
    # Ctrl-C is for the host, whose exit closes this process's input.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    import piper
    from piper.phonemize_espeak import ESPEAK_DATA_DIR

    config = piper.PiperConfig.from_dict(json.loads(Path(sys.argv[1]).read_bytes()))
    # espeak-ng cannot open a long path, or on Windows one with accents, so it is given a relative one.
    os.chdir(ESPEAK_DATA_DIR.parent)
    voice = piper.PiperVoice(session=None, config=config, espeak_data_dir=Path(ESPEAK_DATA_DIR.name))
    for line in sys.stdin:
        print(json.dumps(voice.phonemize(json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
