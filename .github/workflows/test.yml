name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      TABLEHOST_MODELS: ${{ github.workspace }}/.models
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
          cache: pip
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libportaudio2 espeak-ng
      - run: python -m pip install --editable ".[test]"
      - uses: actions/cache@v4
        with:
          path: .models
          key: models-${{ runner.os }}-${{ hashFiles('models/*.toml', 'content/examples/*') }}
          restore-keys: models-${{ runner.os }}-
      - run: tablehost setup
      - name: Quick tests
        run: python -m pytest -m "not slow"
      - name: Judge recordings with the real models
        if: ${{ !cancelled() }}
        run: python -m pytest tests/cli/test_judge.py
      - name: Start with the Windows command
        if: ${{ !cancelled() && runner.os == 'Windows' }}
        shell: cmd
        run: scripts\play.cmd scores --players Ann,Ben --text --json < NUL

  wheels:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip install uv
      - run: python scripts/check_wheels.py
