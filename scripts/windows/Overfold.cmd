@echo off
rem Double-click this to open Overfold. In a terminal it is the overfold command, as in: Overfold calc 100 66
if not exist "%~dp0app\python.exe" goto packed
if not [%1]==[] goto command

title Overfold
echo Starting Overfold. The first time, this can take a minute.
"%~dp0app\python.exe" -m overfold
if "%errorlevel%"=="0" exit /b 0
echo.
echo Overfold stopped with code %errorlevel%. The lines above say why.
pause
exit /b 1

:command
"%~dp0app\python.exe" -m overfold %*
exit /b %errorlevel%

:packed
echo Overfold cannot find its "app" folder, which belongs beside this file.
echo If you opened the zip without unpacking it: right-click the zip, choose "Extract All", and start Overfold from the new folder.
pause
exit /b 1
