@echo off
rem The cordon command on Windows, as a client of a team's server.
setlocal DisableDelayedExpansion
set "java=%JAVA_HOME%\bin\java.exe"
if not defined JAVA_HOME set "java="
rem Java and git are looked for only on the PATH: the current folder may be anybody's repository.
set NoDefaultCurrentDirectoryInExePath=1
if not defined JAVA_HOME for %%j in (java.exe) do set "java=%%~$PATH:j"
if not defined java goto no_java
if not exist "%java%" goto no_java
"%java%" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Xshare:auto -Xlog:disable -Dsun.misc.unsafe.memory.access=allow -jar "%~dp0..\jars\cordon-cli.jar" %*
exit /b %ERRORLEVEL%

:no_java
echo cordon: Cordon needs Java 17 or later; put it on the PATH, or set JAVA_HOME to it 1>&2
exit /b 1
