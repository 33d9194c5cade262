clbench_library(report PUBLIC clbench_model PRIVATE clbench_stats)
# Nothing here is timed. -O1 compiles it in half the time, and at higher levels g++ 12 reports
# overlaps in string concatenation that cannot happen (GCC bug 105329).
target_compile_options(clbench_report PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
