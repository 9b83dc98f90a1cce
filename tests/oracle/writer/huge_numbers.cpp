// Numbers near the limit of 64 bits. A range stays narrow, so that every value can be tried, but lies far from zero.
#include "tests/oracle/writer/book_writer.h"

namespace ruleproof::oracle {

// The largest leaves room for any small number that a book can work out.
std::int64_t BookWriter::huge() {
  const auto size = one_of<std::int64_t>({9'223'372'036'000'000'000, 9'000'000'000'000'000'000,
                                          8'000'000'000'000'000'000, std::int64_t{1} << 62, std::int64_t{1} << 32});
  return chance(50) ? size : -size;
}

// Adds `to - from` in steps. Each partial sum fits in 64 bits, though the sum of the steps alone may not.
Text BookWriter::moved(const Text& number, std::int64_t from, std::int64_t to) {
  if (from == to) return number;
  Text result = number;
  for (const std::int64_t stop : {chance(30) ? huge() : from, to}) {
    const bool crosses_zero = (from < 0) != (stop < 0);
    for (const std::int64_t next : {crosses_zero ? 0 : from, stop}) {
      if (next != from) result += text({next > from ? " + " : " - ", std::to_string(std::abs(next - from))});
      from = next;
    }
  }
  return text({"(", result, ")"});
}

// A small number that is worked out by way of a huge one.
Text BookWriter::detour(const Text& number) {
  const Text far = moved(number, 0, huge());
  switch (between(0, 2)) {
    case 0: return text({"mod(", far, ", ", any_of({"2", "3", "-3"}), ")"});
    case 1: return text({any_of({"div_down(", "div_up("}), far, ", ", any_of({"", "-"}), "4000000000000000000)"});
    default: return text({"div_down((mod(", number, ", 3) - 1) * 9000000000000000000, 4500000000000000000)"});
  }
}

// Compares two small numbers, perhaps after moving both far away.
Text BookWriter::compared(const Text& left, const Text& sign, const Text& right) {
  const std::int64_t place = huge_ && chance(60) ? huge() : 0;
  return text({"(", moved(left, 0, place), " ", sign, " ", moved(right, 0, place), ")"});
}

}  // namespace ruleproof::oracle
