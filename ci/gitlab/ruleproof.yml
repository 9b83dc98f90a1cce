# Gates every merge request, and every push to the default branch. Include it from .gitlab-ci.yml, and set RULEPROOF_DEB
# to the address of the package that ci/package built.
ruleproof:
  image: debian:12
  variables:
    GIT_DEPTH: 0
    RULEPROOF_BOOKS: .
    RULEPROOF_OPTIONS: ''
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  before_script:
    - apt-get update -qq
    - apt-get install -y -qq ca-certificates curl
    - curl --fail --location --silent --show-error --output /tmp/ruleproof.deb "$RULEPROOF_DEB"
    - apt-get install -y -qq /tmp/ruleproof.deb git graphviz
  script:
    # Only a pipeline on a merged result has the first of these, and only one for a merge request the second.
    - base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-${CI_MERGE_REQUEST_DIFF_BASE_SHA:-$CI_COMMIT_BEFORE_SHA}}
    - ruleproof-gate --base "$base" --reports rule-reports $RULEPROOF_BOOKS -- $RULEPROOF_OPTIONS
  artifacts:
    when: always
    expose_as: Rule reports
    paths:
      - rule-reports/
    reports:
      junit: rule-reports/*.xml
      codequality: rule-reports/upload/code-quality.json
