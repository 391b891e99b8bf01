# Add to .gitlab-ci.yml, and set two CI/CD variables:
#   GCADVISE_SOURCE  where pip finds gcadvise, such as git+https://HOST/OWNER/gcadvise@COMMIT
#   GITLAB_TOKEN     a masked project access token with the api scope; CI_JOB_TOKEN cannot write notes
# The job load-test is your own: it runs in merge request pipelines, and its artifacts are logs/ and
# requests.txt. gc-baseline.json is a gc-report.json of the default branch, committed to the repository.
# Until it is there, the note says that nothing was compared. Add --gate NAME if only some services should decide.
gc:
  image: python:3.13
  needs: [load-test]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  resource_group: gc-$CI_MERGE_REQUEST_IID # two jobs at once would race to add the note
  before_script:
    - pip install "$GCADVISE_SOURCE"
  script:
    - >-
      gcadvise logs --work "$(cat requests.txt)" --baseline gc-baseline.json --baseline-optional
      --fail-on critical --fail-on regression
      -o gc-report.json -o gc-report.html -o gc-report.xml
  after_script: # runs after a failed gate too, and cannot change the job's result
    - gcadvise post gc-report.json
  artifacts:
    when: always
    paths: [gc-report.html, gc-report.json]
    reports:
      junit: gc-report.xml
