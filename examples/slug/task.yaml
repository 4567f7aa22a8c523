# A small project whose test fails, a command that mends it, and a check that proves it.
repo: project
prompt: Make slug.sh turn each run of spaces and punctuation into a single dash.
commands:
  - cat slug.sh
  - sed -i 's/tr -c /tr -cs /' slug.sh
checks:
  - bash test.sh
