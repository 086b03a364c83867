# ICU's data takes 31 MB, of which we use 210 kB: the tables of Windows-1252 and Shift-JIS, their names, and the
# table by which players' names are normalised.
# A static program links icu_tables, which holds just those, in place of the data library `archive`.
enable_language(C)

function(add_icu_tables archive)
  set(folder ${PROJECT_BINARY_DIR}/icu_tables)
  macro(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${folder} COMMAND_ERROR_IS_FATAL ANY
      OUTPUT_VARIABLE output)
  endmacro()
  find_program(ICUPKG icupkg PATHS /usr/sbin NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  find_program(GENCCODE genccode PATHS /usr/sbin NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(REMOVE_RECURSE ${folder})
  file(MAKE_DIRECTORY ${folder}/all)
  file(WRITE ${folder}/keep.txt "cnvalias.icu\nibm-5348_P100-1997.cnv\nibm-943_P15A-2003.cnv\nnfkc_cf.nrm\n")
  run(ar xv ${archive})
  string(REGEX MATCH "icudt[0-9]+" name "${output}")
  run(objcopy -O binary -j .rodata ${name}l_dat.o all/${name}l.dat)
  run(${ICUPKG} --extract keep.txt all/${name}l.dat)
  run(${ICUPKG} --type l --add keep.txt new ${name}l.dat)
  run(${GENCCODE} ${name}l.dat)
  file(REMOVE_RECURSE ${folder}/all ${folder}/${name}l_dat.o)
  add_library(icu_tables STATIC ${folder}/${name}l_dat.c)
  target_compile_definitions(icu_tables PRIVATE ${name}l_dat=${name}_dat)
  target_link_libraries(icu_tables PRIVATE $<TARGET_NAME_IF_EXISTS:library_headers>)
endfunction()
