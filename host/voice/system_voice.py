"""Renders standard input with pyttsx3. Run by voices.SystemVoice, with a file to write and the words a minute."""

import sys
import threading

import pyttsx3


def main() -> None:
    path, words_a_minute = sys.argv[1:]
    engine = pyttsx3.init()
    engine.setProperty("rate", int(words_a_minute))
    finished = threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())
    engine.connect("error", lambda **_: finished.set())
    engine.save_to_file(sys.stdin.buffer.read().decode(), path)
    engine.runAndWait()
    # With espeak, that returns while another thread is still rendering.
    if sys.platform not in ("win32", "darwin"):
        finished.wait()


if __name__ == "__main__":
    main()
