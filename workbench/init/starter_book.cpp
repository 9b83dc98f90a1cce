#include "workbench/init/first_book.h"

namespace ruleproof {

std::string_view starter_book() {
  return R"(# The toll bridge

A small game to start from. The prose is for players, and each `rules` block says the paragraph above it again for the
checker. Save this file, run `ruleproof check` on it, and then make it your own game.

## 1. The two sides

1.1 Three raiders try to take a bridge from two guards, by day or by night.

```rules
enum Side { raiders, guards }
var raiders_left: 0..3 = 3
var guards_left: 0..2 = 2
var night: bool = any
```

## 2. The fight

2.1 By day, a side hits on a roll of 4 or more.

```rules
ruling needs(s: Side): 1..6
rule by_day: needs = 4 when not night
```

2.2 By night, the raiders hit on 3 or more, and the guards on 5 or more.

```rules
// Delete one of these two rules and check again: the checker finds the fight that no rule covers.
rule raiders_by_night: needs = 3 when night and s == raiders
rule guards_by_night: needs = 5 when night and s == guards
```

2.3 In each round, both sides roll one die at the same time (see 2.1 and 2.2). A hit removes one enemy.

```rules
step fight {
  roll attack = d6
  roll defence = d6
  if attack >= needs(raiders) { guards_left -= 1 }
  if defence >= needs(guards) { raiders_left -= 1 }
}
```

2.4 Rounds go on until a side has nobody left.

```rules
play raid {
  while raiders_left > 0 and guards_left > 0 { do fight }
}
```

## 3. Victory

3.1 The raiders take the bridge if any of them is left. Either side can win.

```rules
outcome bridge_taken: raiders_left > 0
possible raiders_win: raiders_left > 0 and guards_left == 0
possible guards_win: raiders_left == 0

// Try `ruleproof odds` on this file, with `--setup at_night`.
setup at_night { night = true }
```
)";
}

}  // namespace ruleproof
