// Plain values as bytes, for the cache. The bytes mean something to this build of the program alone.
#pragma once

#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/set.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

#include "model/base/id.h"
#include "model/base/value.h"

// Where a struct is written whole, its members are bound by position, so that a new one cannot be overlooked.
namespace ruleproof {

template <class Archive, class Tag>
void serialize(Archive& archive, Id<Tag>& id) {
  archive(id.index);
}

template <class Archive>
void serialize(Archive& archive, Interval& interval) {
  archive(interval.lo, interval.hi);
}

template <class... Values>
std::string to_bytes(const Values&... values) {
  std::ostringstream bytes;
  cereal::BinaryOutputArchive{bytes}(values...);
  return std::move(bytes).str();
}

template <class Value>
Value from_bytes(const std::string& bytes) {
  std::istringstream stream(bytes);
  Value value;
  cereal::BinaryInputArchive{stream}(value);
  return value;
}

}  // namespace ruleproof
