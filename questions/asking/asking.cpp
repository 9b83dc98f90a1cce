#include "questions/asking/asking.h"

namespace ruleproof::questions {

Finding question_at(const Model& model, Kind kind, const std::string& subject, const std::string& detail, Span span,
                    std::string message) {
  return {.id = std::string(info(kind).name) + ":" + subject + (detail.empty() ? "" : ":" + detail),
          .kind = kind,
          .subject = subject,
          .message = std::move(message),
          .citation = citation_at(model, span),
          .location = model.sources.locate(span)};
}

Related related_at(const Model& model, Span span, std::string role) {
  return {model.sources.locate(span), citation_at(model, span), std::move(role), model.sources.quote(span)};
}

}  // namespace ruleproof::questions
