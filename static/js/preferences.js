// Preferences live in cookies, so that the server draws each page with them already applied.

export function cookie(name) {
  return document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1];
}

export function preference(name) {
  return cookie(`sevens_${name}`);
}

export function setPreference(name, value) {
  document.cookie = `sevens_${name}=${value}; path=/; max-age=31536000; samesite=lax`;
}
