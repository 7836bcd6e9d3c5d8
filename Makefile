# make run    installs what is missing, builds, and starts the appliance for your own use
# make test   installs what is missing, builds, and runs every test

PORT ?= 8080
DATA ?= data
FLAGS ?= --dev
TARGET := $(or $(CARGO_TARGET_DIR),target)

.PHONY: run build test lint bench

run: build
	exec $(TARGET)/release/rwd-supervisor --data "$(DATA)" --port $(PORT) $(FLAGS)

build:
	image/setup.sh
	cargo build --release --locked

test:
	image/setup.sh --tests
	cargo test --workspace --locked --no-fail-fast

lint: node_modules/.package-lock.json
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- -D warnings
	npm run check

bench:
	image/setup.sh
	cargo bench --locked --bench render -- $(SCRIPT)

node_modules/.package-lock.json: package-lock.json
	npm ci --include=dev --no-audit --no-fund
