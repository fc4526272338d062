@echo off
rem Finds a Python that is new enough, and hands over to the script "run".
setlocal
title Dice Companion
if not exist "%~dp0run" goto zipped
set "CHECK=import sys; sys.exit(sys.version_info < (3, 11))"
set "PYTHON=py -3"
%PYTHON% -c "%CHECK%" >nul 2>nul
if not errorlevel 1 goto found
set "PYTHON=python"
%PYTHON% -c "%CHECK%" >nul 2>nul
if not errorlevel 1 goto found
set "PYTHON=python3"
%PYTHON% -c "%CHECK%" >nul 2>nul
if not errorlevel 1 goto found
echo Dice Companion needs Python 3.11 or later, which is free. This computer has none, or an older one.
echo.
echo   1. Go to www.python.org/downloads
echo   2. Download Python for Windows, open the file, and click Install.
echo   3. Double-click "Start on Windows" again.
goto failed

:zipped
echo This is still inside the zip file. Right-click the zip, choose "Extract All", and start from the new folder.
goto failed

:found
%PYTHON% "%~dp0run" %*
if not errorlevel 1 exit /b 0

:failed
echo.
pause
exit /b 1
