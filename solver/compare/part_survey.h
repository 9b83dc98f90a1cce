// Hands the survey of one play's readings to it in terms of a part of the book, by way of the cache.
#pragma once

#include "model/flow/part.h"
#include "solver/compare/survey.h"

namespace ruleproof::compare {

// The plan is about the whole book. Its variants differ in their readings alone, and have all the play's outcomes.
Survey survey_on_part(const flow::Part& part, const SurveyPlan& plan, Control& control);

}  // namespace ruleproof::compare
