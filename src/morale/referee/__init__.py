"""The one way in: setting up, acting, quick checks, the store, export and migration."""
