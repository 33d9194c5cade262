# `cpack` in the build folder makes a .deb and a .tar.gz that runs from wherever it is unpacked.
set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The clbench maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "Measures graphics cards and other OpenCL devices beside a tuned OpenMP\nbaseline, and verifies every result.")
set(CPACK_PACKAGE_FILE_NAME clbench-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)

# The .deb depends on the distribution's libraries, and so leaves out the component that bundles them.
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_ALL Unspecified)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libopenblas0-openmp) # Loaded at run time, so not found otherwise.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd")

include(CPack)
