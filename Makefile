# make run    installs what is missing, builds, and starts the appliance for your own use
# make test   installs what is missing, builds, and runs every test

PORT ?= 8080
# Started by root, each service is a user of its own, who may have to walk the whole path to the data folder.
CLOSED_TO_OTHERS = $(shell [ "$$(id -u)" = 0 ] && namei -m "$(CURDIR)" | grep '^ d........[-T] ')
DATA ?= $(if $(CLOSED_TO_OTHERS),/var/lib/reelwright,data)
FLAGS ?= --dev
TARGET := $(or $(CARGO_TARGET_DIR),target)

.PHONY: run build test stress fuzz deb image-context trials fixture lint bench bench-render bench-service bench-takes bench-voices

run: build
	exec $(TARGET)/release/rwd-supervisor --data "$(DATA)" --port $(PORT) $(FLAGS)

build:
	image/setup.sh
	cargo build --release --locked

test:
	image/setup.sh --tests
	cargo test --workspace --locked

KILLS ?= 500
SEED ?= 1
stress:
	image/setup.sh --tests
	STRESS_KILLS=$(KILLS) STRESS_SEED=$(SEED) cargo test --workspace --locked -- stress:: eats_memory

FUZZ_SECONDS ?= 600
fuzz:
	image/setup.sh
	cargo fuzz --version || cargo install --locked cargo-fuzz
	cargo build --workspace --locked
	for target in fountain fdx frames packs; do fuzz/run.sh $$target $(FUZZ_SECONDS) || exit; done

deb: build node_modules/.package-lock.json
	image/setup.sh --packaging
	image/deb.sh

image-context: deb
	XDG_CACHE_HOME=$(abspath $(TARGET)) $(TARGET)/release/reelwright voices prepare $(if $(VOICES),--from "$(VOICES)")
	cp -au $(TARGET)/reelwright/voices image/Dockerfile image/start.sh image/rehearse.sh dist/

# Each way of installing, through to a rendered episode. It needs root.
trials: image-context
	image/setup.sh --trials
	for trial in deb image proxies fly cargo-install; do image/trials/$$trial.sh || exit; done

# At each release: a small backup, which every later version must open.
fixture:
	cargo test --workspace --locked --test scenarios -- --ignored write_this_versions_fixture

lint: node_modules/.package-lock.json
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- -D warnings
	npm run check

bench: bench-render bench-service bench-voices

bench-render:
	image/setup.sh
	cargo bench --locked --bench render -- $(SCRIPT)

bench-service:
	image/setup.sh --tests
	cargo bench --locked --bench service -- $(ONLY)

# It needs apt-get, for its recordings.
bench-takes: $(TARGET)/python/installed
	image/setup.sh
	$(TARGET)/python/bin/pip install --quiet pocketsphinx
	cd $(TARGET) && apt-get download pocketsphinx-testdata && dpkg -x pocketsphinx-testdata_*.deb speech
	cargo bench --locked --workspace --bench takes -- --python $(abspath $(TARGET)/python/bin/python) \
		$(abspath $(TARGET)/speech/usr/share/pocketsphinx/test/data)

bench-voices: $(TARGET)/python/installed
	image/setup.sh
	cargo run --release --locked -- voices prepare
	cargo bench --locked --workspace --bench voices -- --python $(abspath $(TARGET)/python/bin/python) $(abspath $(SCRIPT))

# The yardstick for the natural voices.
$(TARGET)/python/installed:
	python3 -m venv $(TARGET)/python
	$(TARGET)/python/bin/pip install --quiet onnxruntime
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --include=dev --no-audit --no-fund
