# usage: cmake -DOUTPUT=FILE.cpp -DFUNCTION=NAME -DHEADER=FILE.h -DFILES=PATH;… -DSOURCES=FILE;… -P built_in.cmake
# Defines a function that gives each source under its path. Every byte is escaped, so that no file can end its own string.
set(entries "")
foreach(path source IN ZIP_LISTS FILES SOURCES)
  file(READ ${source} bytes HEX)
  file(SIZE ${source} size)
  file(SHA256 ${source} digest)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "      {\"${path}\", {\"${bytes}\", ${size}}, \"${digest}\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"${HEADER}\"
std::span<const ruleproof::BuiltInFile> ${FUNCTION}() {
  static constexpr BuiltInFile files[] = {
${entries}  };
  return files;
}
")
