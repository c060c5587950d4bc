# Tops up the schedule, commits the ledger and deploys the site: each night, and after each push.
name: Daily puzzles

on:
  schedule:
    - cron: "17 3 * * *"
  push:
    branches: [main]
  workflow_dispatch:

env:
  TITLE: <TITLE>
  # Where pip gets wordkiln. To upgrade, change this and follow wordkiln's docs/upgrading.md.
  SOURCE: <SOURCE>
  # The site holds so many days after today, and so outlasts as many missed nights.
  DAYS_AHEAD: "3"

permissions:
  contents: write
  pages: write
  id-token: write

# Two runs at once would each extend the ledger.
concurrency: daily

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - name: Check the secret and the repository
        env:
          WORDKILN_SALT: ${{ secrets.WORDKILN_SALT }}
          IS_PRIVATE: ${{ github.event.repository.private }}
        run: |
          if [ -z "$WORDKILN_SALT" ]; then
            echo "::error::Add the secret WORDKILN_SALT, as README.md says."
            exit 1
          fi
          if [ "$IS_PRIVATE" = false ]; then
            echo "::warning::This repository is public, so ledger.jsonl gives the answers away."
          fi
      - uses: actions/checkout@v4
        with:
          # The branch's newest commit, which may be the ledger of the run before.
          ref: ${{ github.ref_name }}
      - uses: actions/setup-python@v5
        id: python
        with:
          python-version: "3.11"
      - name: Keep the install and its compiled code
        uses: actions/cache@v4
        with:
          path: .venv
          key: install-${{ steps.python.outputs.python-version }}-${{ hashFiles('.github/workflows/daily.yml', '*.whl') }}
      - name: Keep the word list, the build and the last site
        uses: actions/cache@v4
        with:
          path: |
            downloads
            outputs
            public
          key: build-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: build-
      - name: Install wordkiln
        run: |
          if [ ! -x .venv/bin/wordkiln ]; then
            python -m venv .venv
            .venv/bin/pip install --quiet "$SOURCE"
          fi
      - name: Top up the schedule
        env:
          WORDKILN_SALT: ${{ secrets.WORDKILN_SALT }}
        run: |
          .venv/bin/wordkiln schedule --reset --data-dir downloads
      - name: Commit the ledger, before any of its days is shown
        run: |
          git add ledger.jsonl
          if ! git diff --cached --quiet; then
            git config user.name "Daily puzzles"
            git config user.email "daily-puzzles@example.invalid"
            git commit --quiet --message "Top up the schedule"
            git push --quiet
          fi
      - name: Write the site
        run: |
          .venv/bin/wordkiln site --output public --title="$TITLE" --until "+$DAYS_AHEAD"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: public
      - uses: actions/deploy-pages@v4
        id: deploy
