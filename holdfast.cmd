@echo off
rem Runs Holdfast. In a checkout, build it first: mvnw package -Dmaven.test.skip
setlocal
set "HOLDFAST_LIB=%~dp0lib"
if exist "%~dp0pom.xml" set "HOLDFAST_LIB=%~dp0holdfast-cli\target\holdfast\lib"

set "HOLDFAST_JAVA=java"
if defined JAVA_HOME set "HOLDFAST_JAVA=%JAVA_HOME%\bin\java"
if defined HOLDFAST_JAVA_HOME set "HOLDFAST_JAVA=%HOLDFAST_JAVA_HOME%\bin\java"

set "HOLDFAST_JAR="
for %%j in ("%HOLDFAST_LIB%\holdfast-cli-*.jar") do set "HOLDFAST_JAR=%%~j"
if not defined HOLDFAST_JAR (
  echo holdfast: not built yet. Run: mvnw package -Dmaven.test.skip 1>&2
  exit /b 2
)

"%HOLDFAST_JAVA%" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -jar "%HOLDFAST_JAR%" %*
exit /b %ERRORLEVEL%
