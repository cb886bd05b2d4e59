@echo off
rem Sets up whatever is missing, then starts the host. Arguments go to `tablehost play`.
setlocal
set "python=py -3"
%python% -c "import sys" >nul 2>&1 || set "python=python"
%python% -c "import sys" >nul 2>&1 || (
    >&2 echo Tablehost needs Python 3.11 or newer: https://www.python.org/downloads/
    exit /b 1
)
%python% "%~dp0play_windows.py" %*
exit /b %errorlevel%
