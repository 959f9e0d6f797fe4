import { computed, effect, signal } from '@preact/signals';

const KEY = 'tfc theme';

function stored(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

const system = matchMedia('(prefers-color-scheme: dark)');
const systemIsDark = signal(system.matches);
const chosen = signal(stored());
system.addEventListener('change', () => {
  systemIsDark.value = system.matches;
});
addEventListener('storage', () => {
  chosen.value = stored();
});

export const isDark = computed(() => (chosen.value ? chosen.value === 'dark' : systemIsDark.value));

export function toggleTheme(): void {
  chosen.value = isDark.value ? 'light' : 'dark';
  try {
    localStorage.setItem(KEY, chosen.value);
  } catch {
    // Where storage is denied, it lasts until a reload.
  }
}

effect(() => {
  document.documentElement.dataset.theme = isDark.value ? 'dark' : 'light';
});
