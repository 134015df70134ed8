services:
  chalkyard:
    build: .
    image: chalkyard
    pull_policy: never
    env_file: .env
    environment:
      # Whatever .env says, since only the volume outlasts the container.
      CHALKYARD_DB: /data/chalkyard.db
    volumes:
      - data:/data
    restart: unless-stopped
    # The bot takes up to 8 s to post the moves in flight.
    stop_grace_period: 15s
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

volumes:
  data:
