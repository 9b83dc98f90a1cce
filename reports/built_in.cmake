# usage: cmake -DOUTPUT=FILE.cpp -DFILES=PATH;PATH… -P built_in.cmake, from the folder that the paths are relative to.
# Writes the definition of built_in_files(). Every byte is escaped, so that no file can end its own string.
set(entries "")
foreach(path IN LISTS FILES)
  file(READ ${path} bytes HEX)
  file(SIZE ${path} size)
  file(SHA256 ${path} digest)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "      {\"${path}\", {\"${bytes}\", ${size}}, \"${digest}\"},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"reports/text/built_in.h\"

std::span<const ruleproof::BuiltInFile> ruleproof::built_in_files() {
  static constexpr BuiltInFile files[] = {
${entries}  };
  return files;
}
")
