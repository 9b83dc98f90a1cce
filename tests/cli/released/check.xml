<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="ruleproof" tests="5" failures="1" errors="0" skipped="0">
  <testsuite name="holed.rules" tests="5" failures="1" errors="0" skipped="0">
    <testcase classname="holed.rules" name="no-setup:cross" file="holed.rules" line="7"><system-out>proved: not dead, as some run gets there
</system-out></testcase>
    <testcase classname="holed.rules" name="gap:ford" file="holed.rules" line="3"><failure type="gap" message="no rule says whether `ford` holds here">holed.rules:3:1: error [gap:ford]: no rule says whether `ford` holds here
Smallest case: depth is 1.
Not covered: depth is 1 or 2.

example gap_ford of cross {
  depth = 1
}

</failure></testcase>
    <testcase classname="holed.rules" name="dead-rule:shallow" file="holed.rules" line="4"><system-out>proved: not dead, as some run gets there
</system-out></testcase>
    <testcase classname="holed.rules" name="endless:cross" file="holed.rules" line="7"><system-out>proved: every run, by the sequence of play and the ranges of values alone
</system-out></testcase>
    <testcase classname="holed.rules" name="stall:cross" file="holed.rules" line="7"><system-out>proved: every run, by the sequence of play and the ranges of values alone
</system-out></testcase>
  </testsuite>
</testsuites>
