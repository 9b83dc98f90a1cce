// md4c gives no positions, but the pieces of text that it hands over point into its input, and that places them.
#include "model/source/markdown_events.h"

#include <exception>
#include <functional>
#include <new>

#include "platform/stop.h"

namespace ruleproof::text {
namespace {

struct EventList {
  using Type = MarkdownEvent::Type;

  // No exception may pass through md4c, which is C.
  int add(MarkdownEvent event, std::string_view text = {}) noexcept try {
    const std::less<> before;
    if (!text.empty() && !before(text.data(), input.data()) && before(text.data(), input.data() + input.size())) {
      event.offset = static_cast<std::uint32_t>(text.data() - input.data());
    }
    event.text = text;
    stop_point_before_growing(events);
    events.push_back(std::move(event));
    return 0;
  } catch (...) {
    failure = std::current_exception();
    return -1;
  }

  int enter_block(MD_BLOCKTYPE block, void* detail) {
    MarkdownEvent event{.type = Type::enter_block, .block = block};
    if (block == MD_BLOCK_H) event.number = static_cast<MD_BLOCK_H_DETAIL*>(detail)->level;
    if (block == MD_BLOCK_OL) event.number = static_cast<MD_BLOCK_OL_DETAIL*>(detail)->start;
    if (block == MD_BLOCK_TH || block == MD_BLOCK_TD) event.number = static_cast<MD_BLOCK_TD_DETAIL*>(detail)->align;
    const MD_ATTRIBUTE info =
        block == MD_BLOCK_CODE ? static_cast<MD_BLOCK_CODE_DETAIL*>(detail)->info : MD_ATTRIBUTE{};
    return add(std::move(event), {info.text, info.size});
  }

  int enter_span(MD_SPANTYPE span, void* detail) {
    const MD_ATTRIBUTE target = span == MD_SPAN_A ? static_cast<MD_SPAN_A_DETAIL*>(detail)->href : MD_ATTRIBUTE{};
    return add({.type = Type::enter_span, .span = span}, {target.text, target.size});
  }

  std::string_view input;
  std::vector<MarkdownEvent> events;
  std::exception_ptr failure;
};

}  // namespace

std::vector<MarkdownEvent> parse_markdown(std::string_view input) {
  MD_PARSER parser{};
  parser.flags = MD_FLAG_NOINDENTEDCODEBLOCKS | MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH;
  parser.enter_block = [](MD_BLOCKTYPE block, void* detail, void* list) {
    return static_cast<EventList*>(list)->enter_block(block, detail);
  };
  parser.leave_block = [](MD_BLOCKTYPE block, void*, void* list) {
    return static_cast<EventList*>(list)->add({.type = EventList::Type::leave_block, .block = block});
  };
  parser.enter_span = [](MD_SPANTYPE span, void* detail, void* list) {
    return static_cast<EventList*>(list)->enter_span(span, detail);
  };
  parser.leave_span = [](MD_SPANTYPE span, void*, void* list) {
    return static_cast<EventList*>(list)->add({.type = EventList::Type::leave_span, .span = span});
  };
  parser.text = [](MD_TEXTTYPE type, const MD_CHAR* piece, MD_SIZE size, void* list) {
    return static_cast<EventList*>(list)->add({.text_type = type}, {piece, size});
  };
  EventList list{input};
  const int status = md_parse(input.data(), static_cast<MD_SIZE>(input.size()), &parser, &list);
  if (list.failure) std::rethrow_exception(list.failure);
  if (status != 0) throw std::bad_alloc();
  return std::move(list.events);
}

}  // namespace ruleproof::text
