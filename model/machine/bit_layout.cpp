#include "model/machine/bit_layout.h"

#include <bit>
#include <utility>

#include "model/machine/executable.h"
#include "model/machine/options.h"

namespace ruleproof {

BitLayout BitLayout::sequel() const {
  BitLayout next(bits_used_);
  next.first_word_ = static_cast<std::uint32_t>(words() - 1);
  return next;
}

void BitLayout::add(std::size_t slot, Interval range) {
  const std::uint64_t span = range.size() == 0 ? 0 : range.size() - 1;
  const auto bits = static_cast<std::uint32_t>(std::bit_width(span));
  if (bits_used_ + bits > 64) {
    ends_.push_back(ends_.back());
    bits_used_ = 0;
  }
  const std::uint64_t mask = bits == 0 ? 0 : UINT64_MAX >> (64 - bits);
  fields_.push_back({range.lo, mask, static_cast<std::uint32_t>(slot), bits == 0 ? 0 : bits_used_});
  ++ends_.back();
  bits_used_ += bits;
}

void BitLayout::pack_fields(const Value* slots, std::uint64_t* key) const {
  const Field* field = fields_.data();
  key += first_word_;
  for (const std::uint32_t end : ends_) {
    std::uint64_t word = 0;
    for (const Field* last = fields_.data() + end; field != last; ++field) {
      const auto above = static_cast<std::uint64_t>(slots[field->slot]) - static_cast<std::uint64_t>(field->lowest);
      word |= (above & field->mask) << field->shift;
    }
    *key++ |= word;
  }
}

void BitLayout::unpack_fields(const std::uint64_t* key, Value* slots) const {
  const Field* field = fields_.data();
  key += first_word_;
  for (const std::uint32_t end : ends_) {
    const std::uint64_t word = *key++;
    for (const Field* last = fields_.data() + end; field != last; ++field) {
      slots[field->slot] =
          static_cast<Value>((word >> field->shift & field->mask) + static_cast<std::uint64_t>(field->lowest));
    }
  }
}

// The two loops above, written out. Both take the slots in rdi and the key in rsi, and hold a word in rax.
void BitLayout::translate() {
  namespace x86 = asmjit::x86;
  const auto fits_instructions = [](const Field& field) {
    return std::in_range<std::int32_t>(field.lowest) && std::in_range<std::int32_t>(field.mask) &&
           std::in_range<std::int32_t>(field.slot * sizeof(Value));
  };
  if (fields_.size() > machine_options::most_translated || !std::ranges::all_of(fields_, fits_instructions)) return;
  const auto at = [](const x86::Gp& array, std::size_t index) {
    return x86::qword_ptr(array, static_cast<std::int32_t>(index * sizeof(Value)));
  };
  const auto write_function = [&](x86::Assembler& x, bool packs) {
    const asmjit::Label start = x.newLabel();
    x.bind(start);
    for (std::size_t word = 0, index = 0; word < ends_.size(); ++word) {
      x.mov(x86::rax, at(x86::rsi, first_word_ + word));
      for (; index < ends_[word]; ++index) {
        const Field& field = fields_[index];
        if (packs) {
          x.mov(x86::rdx, at(x86::rdi, field.slot));
          if (field.lowest != 0) x.sub(x86::rdx, field.lowest);
          x.and_(x86::rdx, field.mask);
          x.shl(x86::rdx, field.shift);
          x.or_(x86::rax, x86::rdx);
        } else {
          x.mov(x86::rdx, x86::rax);
          x.shr(x86::rdx, field.shift);
          x.and_(x86::rdx, field.mask);
          if (field.lowest != 0) x.add(x86::rdx, field.lowest);
          x.mov(at(x86::rdi, field.slot), x86::rdx);
        }
      }
      if (packs) x.mov(at(x86::rsi, first_word_ + word), x86::rax);
    }
    x.ret();
    return start;
  };
  const std::optional<Executable> made = assemble([&](x86::Assembler& x) {
    return std::vector{write_function(x, true), write_function(x, false)};
  });
  if (!made) return;
  native_memory_ = made->memory;
  native_pack_ = reinterpret_cast<decltype(native_pack_)>(made->addresses[0]);
  native_unpack_ = reinterpret_cast<decltype(native_unpack_)>(made->addresses[1]);
}

}  // namespace ruleproof
