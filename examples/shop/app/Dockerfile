FROM node:24-alpine
COPY server.mjs /app/
ARG COMMIT
ENV COMMIT=$COMMIT
USER 1000
CMD ["node", "/app/server.mjs"]
