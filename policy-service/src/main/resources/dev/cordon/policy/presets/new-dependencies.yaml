# Bringing in a package that the project does not declare. Installing what it declares is free.
- rule: npm install
  except: [npm install, npm install --prefix *]
  reason: &why It brings in a package that the project does not declare.
  matches: [npm i left-pad, npm --silent add -D left-pad]
  does_not_match: [npm ci, npm install --no-audit, npm run install]
- rule: pnpm install
  except: [pnpm install, pnpm install --filter *, pnpm --filter * install]
  reason: *why
- rule: bun install
  except: bun install
  reason: *why
- rule: pip install
  except:
    - pip install -r *
    - pip install -r * -r *
    - pip install -r * -c *
    - pip install -r * -e .*
    - pip install -e .*
    - pip install .*
  reason: *why
  matches: [python3 -m pip install requests, uv pip install requests, pip install -r a.txt requests]
  does_not_match: [pip3 install -q -r requirements.txt, "pip install -e '.[test]'"]
- rule: go get
  except: [go get, go get ./*]
  reason: *why
- rule: go install
  except: [go install, go install .*]
  reason: *why
- rule: cargo install
  except: cargo install --path *
  reason: *why
- rule: pipenv install
  except: pipenv install
  reason: *why
- rule: [npm update, npx --yes, pnpm add, pnpm update, pnpm dlx, yarn add, yarn upgrade, yarn dlx,
         bun add, bun update, uv add, uv tool install, uvx, pipx install, pipx run, poetry add,
         poetry update, pdm add, conda install, cargo add, cargo update, gem install, bundle add,
         bundle update, composer require, composer update, dotnet add ... package, apt install,
         dnf install, apk add, brew install]
  reason: *why
  matches: [yarn workspace web add left-pad, apt-get -y install jq, cargo +nightly add serde]
  does_not_match: [yarn install --immutable, npx jest, uv sync, bundle install]
