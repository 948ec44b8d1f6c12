@echo off
rem "run" opens Ashroad and "run test" runs the tests. See docs/installing.md.
setlocal
set "python=python"
python -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul || set "python=py -3"
%python% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul || (
    echo Ashroad needs Python 3.11 or later, and none was found. 1>&2
    exit /b 2
)
%python% "%~dp0installer\bootstrap.py" %*
exit /b %errorlevel%
