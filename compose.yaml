services:
  bannerfall:
    build: .
    restart: unless-stopped
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Copy .env.example to .env and put the token in it}
      # Discord resets a token after 1,000 logins in a day. A failing bot makes at most 720.
      BANNERFALL_FAILURE_PAUSE: 120
      BANNERFALL_SERVER_MB: ${BANNERFALL_SERVER_MB:-}
      BANNERFALL_ALLOWANCE: ${BANNERFALL_ALLOWANCE:-}
      BANNERFALL_SHARDS: ${BANNERFALL_SHARDS:-}
    logging:
      driver: local  # Unlike the default, it rotates.
    volumes:
      - data:/data

volumes:
  data:
