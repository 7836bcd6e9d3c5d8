# Reelwright behind Caddy, which gets a certificate for DOMAIN. docs/installing.md has the steps.
name: reelwright

services:
  reelwright:
    build: ../dist
    image: reelwright
    restart: unless-stopped
    stop_grace_period: 30s
    env_file: .env
    environment:
      PUBLIC_URL: https://${DOMAIN:?put DOMAIN in image/.env}
      HOST_TRUST_PROXY: "1"
    volumes:
      - data:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  certificates:
