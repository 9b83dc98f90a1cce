// Gives findings their English, whoever found them.
#pragma once

#include "model/english/rewording.h"
#include "model/evidence/relevance.h"

namespace ruleproof {

struct Control;

// A finder may word the message, the advice and the roles itself. What it leaves empty is made from the finding's code.
class Translator {
 public:
  // The model must outlive it.
  explicit Translator(const Model& model) : names_(model), reword_(names_), relevance_(model) {}
  Translator(const Translator&) = delete;

  // Of a finding that it has been given before it does only the notes afresh, as those may have grown.
  void put_in_english(Finding& finding);

 private:
  void shorten(const Relevance::Slice& slice, Story& story);
  void interpret(const Relevance::Slice& slice, Comparison& comparison, const Finding& finding);
  std::string message_of(const Finding& finding);
  std::string subject_of(const Finding& finding);
  std::string readings_of(const Finding& finding);

  english::Names names_;
  english::Rewording reword_;
  Relevance relevance_;
};

// For those of the findings that are this book's. Where a cap is passed, the rest stay in code.
void put_in_english(const Model& model, std::vector<Finding>& findings, const Control& control);

}  // namespace ruleproof
