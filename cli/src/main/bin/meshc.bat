@echo off
rem Starts meshc. MESHC_JAVA_OPTS adds options for the JVM.
setlocal
call :locate
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
rem OpenBLAS 0.3.23 gives processors that are newer than itself its slowest kernel. All of these have AVX2.
if not defined OPENBLAS_CORETYPE for /f "tokens=1,3,5" %%a in ("%PROCESSOR_IDENTIFIER%") do (
  if "%%a"=="Intel64" if %%b EQU 6 if %%c GEQ 170 set "OPENBLAS_CORETYPE=Haswell"
  if "%%a"=="Intel64" if %%b GEQ 18 set "OPENBLAS_CORETYPE=Haswell"
  if "%%a"=="AMD64" if %%b GEQ 26 set "OPENBLAS_CORETYPE=Zen"
)
set "OPENBLAS_NUM_THREADS=1"
"%JAVA%" -XX:+UseParallelGC -XX:MaxRAMPercentage=80 -Xms128m -Xmn96m -XX:MaxTenuringThreshold=1 -XX:-UsePerfData -XX:+DisplayVMOutputToStderr ^
  -XX:MaxInlineLevel=5 -XX:FreqInlineSize=120 -XX:InlineSmallCode=1000 -XX:C1MaxInlineLevel=2 -XX:C1MaxInlineSize=15 ^
  -XX:Tier4InvocationThreshold=15000 -XX:Tier4MinInvocationThreshold=2000 -XX:Tier4CompileThreshold=40000 ^
  -Xlog:disable -Djava.awt.headless=true --enable-native-access=ALL-UNNAMED %MESHC_JAVA_OPTS% -jar "%BIN%..\meshc.jar" %*
exit /b %ERRORLEVEL%

rem When cmd finds a quoted name on PATH, it takes the working directory for the script's folder, except in a subroutine.
:locate
set "BIN=%~dp0"
exit /b
