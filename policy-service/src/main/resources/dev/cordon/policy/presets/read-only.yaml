# Programs that look and do not change. A redirection can still write wherever the sandbox lets it.
- rule: [ls, cat, head, tail, wc, nl, tac, cut, tr, uniq, paste, comm, diff, cmp, od, grep, egrep, fgrep,
         rg, jq, stat, du, df, basename, dirname, realpath, readlink, which, whoami, id, uname,
         nproc, seq, sleep, sha256sum, md5sum]
  matches: [ls -la, grep -rn TODO src]
  does_not_match: [./ls, rg --pre ./x.sh TODO]
- rule: find
  except: [find -delete, find -fprint, find -fprint0, find -fprintf, find -fls]
  matches: [find . -name '*.md']
  does_not_match: [find . -name '*.md' -delete]
- rule: sort
  except: [sort -o, sort --output]
- rule: sed -n
  except: [sed -i, sed --in-place]
  matches: ["sed -n 1,20p README.md"]
  does_not_match: [sed -n -i 1p README.md, sed -n '1e date' README.md]
- rule: [git status, git diff, git log, git show, git blame, git grep, git ls-files, git ls-tree,
         git rev-parse, git rev-list, git describe, git shortlog, git cat-file, git merge-base,
         git branch --show-current, git stash list]
  except: [git --output]
  matches: [git --no-pager log -5, git -C web diff --stat]
  does_not_match: [git -c core.pager=./x.sh log, git diff --output=a.txt]
